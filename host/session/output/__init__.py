"""What the host says next, in which words, and how screens keep pace with it."""
