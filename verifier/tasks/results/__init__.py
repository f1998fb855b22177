"""What the tasks return. Plain data, so that importing it is instant.

Every `log10_lr` weighs "the same author" against "another author of the population". A
`validation` says how such ratios did on problems like the case's, if that was measured.
"""
