-- Life. README.md explains the three tasks; fill in the functions that are marked.

import Control.Monad (foldM, replicateM, void)

width, height :: Int
width = 32
height = 24

-- | A grid is a list of rows, so the cell (x, y) is grid !! y !! x. True is alive.
type Grid = [[Bool]]

deadColor, aliveColor, impossibleColor :: Color
deadColor = (0, 0, 0)
aliveColor = (1, 3, 1)
impossibleColor = (3, 0, 3)

-- | The colours for 0 to 8 neighbours.
scale :: [Color]
scale =
  [(0, 0, 1), (0, 1, 3), (0, 3, 3), (0, 3, 0), (3, 3, 0), (3, 2, 0), (3, 0, 0), (2, 0, 1), (3, 3, 3)]

-- Your tasks start here.

-- | How many of the eight cells around (x, y) are alive?
countNeighbours :: Grid -> Int -> Int -> Int
-- Task 1: ask isAlive about each of them.
countNeighbours _grid _x _y = 0

-- | Is a cell alive in the next generation?
willLive :: Bool -> Int -> Bool
-- Task 2: the rule.
willLive alive _neighbours = alive

-- | The grid after all cells have followed the rule at the same moment.
nextGeneration :: Grid -> Grid
-- Task 2: make a new grid, and ask willLive about each cell.
nextGeneration grid = grid

-- | Is the cell (x, y) alive? It may lie one step beyond an edge.
isAlive :: Grid -> Int -> Int -> Bool
-- Task 3: so far, all is dead out there.
isAlive grid x y = x >= 0 && x < width && y >= 0 && y < height && grid !! y !! x

-- The rest is finished. To look at a value, use Debug.Trace.

data Game = Game {cells :: Grid, isRunning :: Bool, showsCounts :: Bool, pointer :: (Int, Int)}

-- | A grid in which about a third of the cells are alive.
soup :: Dice -> IO Grid
soup dice = replicateM height (replicateM width ((< 30) <$> randomBelow dice 100))

-- | The grid with one cell turned on or off.
toggle :: (Int, Int) -> Grid -> Grid
toggle (x, y) = changeAt y (changeAt x not)
  where
    changeAt place change items =
      [if index == place then change item else item | (index, item) <- zip [0 ..] items]

draw :: Game -> Picture
draw game = paint width (height + 1) colorOf
  where
    colorOf (x, y)
      | y == height = if showsCounts game && x <= 8 then scale !! x else (1, 1, 1)
      | showsCounts game = colorOfCount (countNeighbours (cells game) x y)
      | otherwise = if cells game !! y !! x then aliveColor else deadColor
    colorOfCount count = if count >= 0 && count <= 8 then scale !! count else impossibleColor

obey :: Dice -> Game -> String -> IO Game
obey dice game key = case key of
  '@' : place -> pure game {pointer = read ("(" ++ place ++ ")")}
  "mouse1" -> pauseWith (toggle (pointer game) (cells game))
  "c" -> pauseWith (replicate height (replicate width False))
  "n" -> pauseWith (nextGeneration (cells game))
  "r" -> (\grid -> game {cells = grid}) <$> soup dice
  "h" -> pure game {showsCounts = not (showsCounts game)}
  "space" -> pure game {isRunning = not (isRunning game)}
  _ -> pure game
  where
    pauseWith grid = pure game {cells = grid, isRunning = False}

-- | The game after a tick's keys.
tick :: Dice -> Game -> [String] -> IO Game
tick dice before keys = do
  game <- foldM (obey dice) before keys
  pure (if isRunning game then game {cells = nextGeneration (cells game)} else game)

play :: Dice -> IO ()
play dice = do
  grid <- soup dice
  void (everyTick draw (tick dice) (Game grid True False (0, 0)))
