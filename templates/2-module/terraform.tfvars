queues = {
  emails   = { attempts = 5 }
  invoices = { attempts = 3 }
}
