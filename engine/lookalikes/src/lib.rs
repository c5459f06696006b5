//! Generated stand-ins for the stock textures that scenes expect.
