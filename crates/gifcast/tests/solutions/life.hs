-- | How many of the eight cells around (x, y) are alive?
countNeighbours :: Grid -> Int -> Int -> Int
countNeighbours grid x y = length [() | (right, down) <- steps, isAlive grid (x + right) (y + down)]
  where
    steps = [(right, down) | down <- [-1 .. 1], right <- [-1 .. 1], (right, down) /= (0, 0)]

-- | Is a cell alive in the next generation?
willLive :: Bool -> Int -> Bool
willLive alive neighbours = neighbours == 3 || (alive && neighbours == 2)

-- | The grid after all cells have followed the rule at the same moment.
nextGeneration :: Grid -> Grid
nextGeneration grid = [[fate x y | x <- [0 .. width - 1]] | y <- [0 .. height - 1]]
  where
    fate x y = willLive (isAlive grid x y) (countNeighbours grid x y)

-- | Is the cell (x, y) alive? It may lie one step beyond an edge.
isAlive :: Grid -> Int -> Int -> Bool
isAlive grid x y = grid !! (y `mod` height) !! (x `mod` width)
