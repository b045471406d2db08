"""What each network is taught: its batches and its loss."""
