-- Snake. README.md explains the four tasks; fill in the functions that are marked.

import Control.Monad (void)
import Data.Maybe (mapMaybe)

size :: Int
size = 32

-- | A position is (x, y).
type Position = (Int, Int)

-- | What one step adds to a position.
type Direction = (Int, Int)

-- | Head first.
type Snake = [Position]

backgroundColor, snakeColor, foodColor :: Color
backgroundColor = (0, 0, 1)
snakeColor = (0, 3, 1)
foodColor = (3, 0, 0)

-- Your tasks start here.

-- | All positions of the board: row by row from the top, each row from the left.
fieldPositions :: [Position]
-- Task 1: so far, this is the top left corner over and over.
fieldPositions = replicate (size * size) (0, 0)

-- | The colour of one position, given the snake and the food.
colorize :: Snake -> Position -> Position -> Color
-- Task 1: the snake and the food need their colours.
colorize _snake _food _position = backgroundColor

-- | The snake after one step.
moveSnake :: Snake -> Direction -> Position -> Snake
-- Task 2: add a new head, and drop the tail unless the snake eats.
moveSnake snake _direction _food = snake

-- | Where a snake that heads in one direction goes when the player wants another.
validateAction :: Direction -> Direction -> Direction
-- Task 2: a snake can't reverse.
validateAction _direction action = action

-- | Where the food is after the snake has moved. The list holds random positions without end.
moveFood :: Snake -> Position -> [Position] -> Position
-- Task 3
moveFood _snake food _randomPositions = food

-- | Has the snake, after its move, left the board or bitten itself?
checkGameOver :: Snake -> Bool
-- Task 4
checkGameOver _snake = False

-- The rest is finished. To look at a value, use Debug.Trace.

-- | The snake, its direction and the food.
type Game = (Snake, Direction, Position)

newGame :: Game
newGame = ([(15, 15), (14, 15)], (1, 0), (24, 8))

directionOf :: String -> Maybe Direction
directionOf "up" = Just (0, -1)
directionOf "left" = Just (-1, 0)
directionOf "down" = Just (0, 1)
directionOf "right" = Just (1, 0)
directionOf _ = Nothing

-- | The game after a tick's keys.
tick :: Dice -> Game -> [String] -> IO Game
tick dice (snake, direction, food) keys = do
  cells <- randomsBelow dice (size * size)
  let newFood = moveFood newSnake food [cell `divMod` size | cell <- cells]
  pure (if checkGameOver newSnake then newGame else (newSnake, newDirection, newFood))
  where
    -- Of the keys since the last tick, the last one counts.
    newDirection = case mapMaybe directionOf keys of
      [] -> direction
      actions -> validateAction direction (last actions)
    newSnake = moveSnake snake newDirection food

draw :: Game -> Picture
draw (snake, _, food) = Picture size size (map (colorize snake food) fieldPositions)

play :: Dice -> IO ()
play dice = void (everyTick draw (tick dice) newGame)
