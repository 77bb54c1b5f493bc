"""All of HTTP: one module for each resource, with its serializers. `urls` lists the routes."""
