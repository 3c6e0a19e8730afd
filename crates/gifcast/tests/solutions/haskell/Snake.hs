-- The reference solution of the Snake exercise.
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
