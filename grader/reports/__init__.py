"""What people read: pages, figures and terminal output."""
