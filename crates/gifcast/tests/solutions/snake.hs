-- | All positions of the board: row by row from the top, each row from the left.
fieldPositions :: [Position]
fieldPositions = [(x, y) | y <- [0 .. size - 1], x <- [0 .. size - 1]]

-- | The colour of one position, given the snake and the food.
colorize :: Snake -> Position -> Position -> Color
colorize snake food position
  | position `elem` snake = snakeColor
  | position == food = foodColor
  | otherwise = backgroundColor

-- | The snake after one step.
moveSnake :: Snake -> Direction -> Position -> Snake
moveSnake [] _ _ = []
moveSnake snake@((x, y) : _) (right, down) food
  | next == food = next : snake
  | otherwise = next : init snake
  where
    next = (x + right, y + down)

-- | Where a snake that heads in one direction goes when the player wants another.
validateAction :: Direction -> Direction -> Direction
validateAction (right, down) action
  | action == (-right, -down) = (right, down)
  | otherwise = action

-- | Where the food is after the snake has moved. The list holds random positions without end.
moveFood :: Snake -> Position -> [Position] -> Position
moveFood snake food (next : others) | food `elem` snake = moveFood snake next others
moveFood _ food _ = food

-- | Has the snake, after its move, left the board or bitten itself?
checkGameOver :: Snake -> Bool
checkGameOver [] = True
checkGameOver ((x, y) : body) = min x y < 0 || max x y >= size || (x, y) `elem` body
