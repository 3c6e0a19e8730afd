-- A maze. README.md explains the four tasks; fill in the functions that are marked.

import Control.Monad (forever, unless, void)
import qualified Data.Map as Map

width, height :: Int
width = 12
height = 9

-- | A cell is (x, y).
type Cell = (Int, Int)

-- | A direction is what one step adds to a cell.
directions :: [(Int, Int)]
directions = [(0, -1), (-1, 0), (0, 1), (1, 0)]

start :: Cell
start = (5, 4)

rockColor, trailColor, floorColor, moleColor :: Color
rockColor = (0, 0, 1)
trailColor = (3, 1, 0)
floorColor = (2, 2, 2)
moleColor = (3, 3, 0)

-- | The colours of the touched cells, and the passages.
data Maze = Maze (Map.Map Cell Color) [(Cell, Cell)]

-- | Has the mole ever entered this cell?
isTouched :: Maze -> Cell -> Bool
isTouched (Maze colors _) cell = Map.member cell colors

enter, leave :: Maze -> Cell -> Maze
enter (Maze colors passages) cell = Maze (Map.insert cell trailColor colors) passages
leave (Maze colors passages) cell = Maze (Map.insert cell floorColor colors) passages

breakWall :: Maze -> Cell -> Cell -> Maze
breakWall (Maze colors passages) here there = Maze colors ((here, there) : passages)

-- | Shows one frame, with the mole in this cell.
showMaze :: Maze -> Cell -> IO ()
showMaze maze mole = void (showAndWait (draw maze mole))

-- Your tasks start here.

-- | The cells beside this one that lie within the maze and were never entered.
untouchedNeighbours :: Maze -> Cell -> [Cell]
-- Task 1: try each of the directions.
untouchedNeighbours _maze _here = []

-- | Digs out all that can be reached from a cell, and gives the maze after that.
dig :: Dice -> Maze -> Cell -> IO Maze
dig _dice before here = do
  let maze = enter before here
  showMaze maze here
  -- Task 1: break the wall to an untouched neighbour, and dig there.
  -- Task 2: when that call returns, show that the mole is here again.
  -- Task 3: go on until no untouched neighbour is left.
  -- Task 4: randomBelow dice count gives a random number from 0 to count - 1.
  pure (leave maze here)

-- The rest is finished. To look at a value, use Debug.Trace.

-- | Each cell is a pixel, and so is each wall between two cells.
draw :: Maze -> Cell -> Picture
draw (Maze colors passages) mole = paint (2 * width + 1) (2 * height + 1) colorOf
  where
    colorOf pixel = Map.findWithDefault rockColor pixel painted
    painted = Map.fromList (walls ++ cells ++ [(between mole mole, moleColor)])
    walls = [(between a b, Map.findWithDefault trailColor b colors) | (a, b) <- passages]
    cells = [(between cell cell, color) | (cell, color) <- Map.toList colors]
    between (x, y) (x', y') = (x + x' + 1, y + y' + 1)

-- | The maze stays until Enter asks for another.
admire :: Maze -> IO ()
admire maze = do
  keys <- showAndWait (draw maze start)
  unless ("enter" `elem` keys) (admire maze)

play :: Dice -> IO ()
play dice = forever $ do
  let solidRock = Maze Map.empty []
  showMaze solidRock start
  dig dice solidRock start >>= admire
