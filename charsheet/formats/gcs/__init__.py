"""The files of GCS, the GURPS Character Sheet."""
