-- | The cells beside this one that lie within the maze and were never entered.
untouchedNeighbours :: Maze -> Cell -> [Cell]
untouchedNeighbours maze (x, y) = filter isFree [(x + right, y + down) | (right, down) <- directions]
  where
    isFree cell = isWithin cell && not (isTouched maze cell)
    isWithin (column, row) = column >= 0 && column < width && row >= 0 && row < height

-- | Digs out all that can be reached from a cell, and gives the maze after that.
dig :: Dice -> Maze -> Cell -> IO Maze
dig dice before here = do
  let maze = enter before here
  showMaze maze here
  case untouchedNeighbours maze here of
    [] -> pure (leave maze here)
    choices -> do
      there <- (choices !!) <$> randomBelow dice (length choices)
      after <- dig dice (breakWall maze here there) there
      dig dice after here
