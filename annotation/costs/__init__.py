"""The ledgers of time and of items, pay rates, pay periods and the budget."""
