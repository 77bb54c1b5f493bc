"""Import, blurring and erasure, releases and export."""
