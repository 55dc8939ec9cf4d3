"""Tables in reports and bills, and the earmarks in them."""
