# The official Python MCP client drives the binary, over stdio and over HTTP.
pytest --quiet -p no:cacheprovider -rP checks/mcp_*.py
