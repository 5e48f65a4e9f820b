"""Internal. The gRPC servicers: they translate, delegate and translate back."""
