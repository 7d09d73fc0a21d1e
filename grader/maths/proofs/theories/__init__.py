"""Each theory owns its rules, which the kernel trusts, and its tactics and phrases, which it does not."""
