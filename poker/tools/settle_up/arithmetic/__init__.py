"""Amounts, Fix Transactions and the plans of payment. Money is in hundredths. Pure."""
