"""Compiles zones (`snapshot`) and answers DNS queries from them (`serve`)."""
