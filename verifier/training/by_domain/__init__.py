"""Fitting by domain: weights and calibration are learnt on text that the resources never saw.

A domain is a collection of one kind of text in one language, such as English blogs.
"""
