tenants = ["alder", "cedar", "maple"]
