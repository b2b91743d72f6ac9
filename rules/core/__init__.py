"""What all the rules are written with: text, figures, refusals, limits, units and formulas."""
