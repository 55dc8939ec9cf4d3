"""The Code of Federal Regulations: GPO's yearly XML, and the eCFR's."""
