"""Reading a paytable from a sheet. What is not understood whole stops the import.

`cells` makes rows of cells from a sheet or from running text, and `layout` finds the table among
them. `hands`, `pays` and `remarks` each read one piece of text. `reading` accounts for every row,
and `lines` checks that the paytable pays just what the rows say.
"""
