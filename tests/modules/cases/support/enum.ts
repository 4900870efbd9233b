enum Colour { red }
