"""Terms of art: they are never swapped, and are explained on request."""
