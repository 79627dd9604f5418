"""Values as pictures. The `draw_` functions load on first use; widgets do without them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
