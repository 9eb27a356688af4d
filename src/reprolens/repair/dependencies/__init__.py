"""Works out the environment that an artifact needs, and writes it down."""
