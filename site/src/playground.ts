// What only the playground needs. Its page runs this before main.ts.
import { Uploads } from "./uploads";

Object.assign(globalThis, { PlanlabUploads: Uploads });
