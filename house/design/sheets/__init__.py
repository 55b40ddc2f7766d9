"""Reading a paytable from a sheet: its layout, then its notes, hands and pays, then the table."""
