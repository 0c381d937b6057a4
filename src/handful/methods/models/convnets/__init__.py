"""The two networks on which small training sets are compared. They need PyTorch."""
