"""The colours of all figures."""

# Okabe and Ito's palette for colour-blind readers, with its yellow replaced by a dark wine.
COLOURS = ("#D55E00", "#0072B2", "#56B4E9", "#009E73", "#E69F00", "#CC79A7", "#661100")
# Kept for users' own methods.
USERS_COLOURS = ("#7B3294", "#332288", "#999933")
GREY = "#B3B3B3"
# From low to high, along viridis.
RAMP = ("#440154", "#443983", "#31688E", "#21918C", "#35B779", "#90D743", "#FDE725")
