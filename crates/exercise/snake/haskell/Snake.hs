-- Snake. README.md explains the four tasks; fill in the functions that are marked.
module Main where

import Data.Bits (shiftR)
import Data.Maybe (fromMaybe, mapMaybe)
import Data.Word (Word64)
import System.Environment (lookupEnv)
import System.IO (hFlush, stdout)
import Text.Read (readMaybe)

size :: Int
size = 32

-- | A position is (x, y).
type Position = (Int, Int)

-- | What one step adds to a position.
type Direction = (Int, Int)

-- | Head first.
type Snake = [Position]

-- | Red, green and blue, each from 0 to 3.
type Color = (Int, Int, Int)

backgroundColor, snakeColor, foodColor :: Color
backgroundColor = (0, 0, 1)
snakeColor = (0, 3, 1)
foodColor = (3, 0, 0)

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

-- | Random numbers, by Knuth's MMIX generator.
randoms :: Word64 -> [Word64]
randoms seed = next : randoms next
  where
    next = seed * 6364136223846793005 + 1442695040888963407

-- | The position for a random number. It uses the top bits, which are the most random.
positionOf :: Word64 -> Position
positionOf number = cell `divMod` size
  where
    cell = fromIntegral (number `shiftR` 40) `mod` (size * size)

directionOf :: String -> Maybe Direction
directionOf "up" = Just (0, -1)
directionOf "left" = Just (-1, 0)
directionOf "down" = Just (0, 1)
directionOf "right" = Just (1, 0)
directionOf _ = Nothing

-- | One tick, from its line of keys and a seed for its random numbers.
tick :: Game -> (String, Word64) -> Game
tick (snake, direction, food) (line, seed)
  | checkGameOver newSnake = newGame
  | otherwise = (newSnake, newDirection, newFood)
  where
    -- Of the keys since the last tick, the last one counts.
    newDirection = case mapMaybe directionOf (words line) of
      [] -> direction
      actions -> validateAction direction (last actions)
    newSnake = moveSnake snake newDirection food
    newFood = moveFood newSnake food (map positionOf (randoms seed))

draw :: Game -> IO ()
draw (snake, _, food) = do
  putStrLn (unwords ["P3", show size, show size, "3"])
  putStr (unlines [pixel (colorize snake food position) | position <- fieldPositions])
  hFlush stdout
  where
    pixel (red, green, blue) = unwords (map show [red, green, blue])

main :: IO ()
main = do
  seedText <- lookupEnv "GIFCAST_SEED"
  let seed = fromMaybe 0 (seedText >>= readMaybe)
  input <- getContents
  -- scanl lists the new game, and then the game after each line as it arrives.
  let games = scanl tick newGame (zip (lines input) (randoms seed))
  mapM_ draw games
