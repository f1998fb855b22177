"""The ten corpora of PAN 2014 and 2015, and the shipped bundles that come from them."""
