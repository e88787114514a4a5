"""The ledger of imports: what each sheet said of its games, and following it when it says otherwise."""
