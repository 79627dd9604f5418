"""Word squares: grids that read the same across and down."""
