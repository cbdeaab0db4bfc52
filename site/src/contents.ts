// The only script of the list of lessons.
import { keepForOffline } from "./offline";

keepForOffline();
