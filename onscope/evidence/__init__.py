"""What code can conclude from the ledger, so that the model does not have to."""
