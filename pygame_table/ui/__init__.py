"""What every game on the table is made of: drawing, cards, chips, buttons, motion and sound."""
