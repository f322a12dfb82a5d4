"""One module for each kind of field. Each proposes claims; `objections` has the last word on them."""
