-- Hit The Middle. README.md explains the five tasks; fill in the functions that are marked.

import Control.Monad (foldM, void, when)
import Data.Char (digitToInt, isDigit)
import GHC.IO.Handle (hClose, hDuplicate, hDuplicateTo)
import GHC.IO.StdHandles (stderr)

size, lastRound, startBalance :: Int
size = 7
lastRound = 10
startBalance = 10000

data Kind = Middle | Diagonal | Edge | Plain deriving (Eq, Show)

-- | A game that has no ending yet is Playing.
data Ending = Playing | Jackpot | Broke | TimeUp deriving (Eq, Show)

data Jump = Jump {jumpX :: Int, jumpY :: Int, jumpBalance :: Int} deriving (Show)

data Game = Game
  { balance :: Int,
    playerX :: Int,
    playerY :: Int,
    -- | The jumps so far. The one that is being made is counted already.
    rounds :: Int,
    ending :: Ending,
    jumps :: [Jump]
  }

-- Your tasks start here.

-- | The kind of the field at x and y.
kindOf :: Int -> Int -> Kind
-- Task 1: so far, all fields are plain.
kindOf _x _y = Plain

-- | Puts the player on a random field.
throwDice :: Dice -> Game -> IO Game
-- Task 2: in a do block, x <- randomBelow dice size gives a random number from 0 to size - 1.
throwDice _dice game = pure game {playerX = 0, playerY = 0}

-- | Changes the balance by what the player's field pays or costs.
pay :: Game -> Game
-- Task 3: kindOf (playerX game) (playerY game) says where the player stands.
pay game = game

-- | Sets the ending if the game is over, and forgives any debt.
checkEnding :: Game -> Game
-- Task 4
checkEnding game = game {ending = Playing}

-- | Keeps the newest jump among the game's jumps.
remember :: Game -> Game
-- Task 5: Jump 1 2 500 makes a record.
remember game = game

-- | Prints x, y and the balance of each jump.
printJumps :: Game -> IO ()
-- Task 5: an ordinary print or putStrLn is right.
printJumps _game = pure ()

-- The rest is finished. To look at a value, use Debug.Trace.

backgroundColor, white :: Color
backgroundColor = (0, 0, 0)
white = (3, 3, 3)

fieldColor :: Kind -> Color
fieldColor Middle = (3, 2, 0)
fieldColor Diagonal = (0, 2, 1)
fieldColor Edge = (2, 0, 0)
fieldColor Plain = (0, 0, 1)

endingColor :: Ending -> Color
endingColor Playing = white
endingColor Jackpot = fieldColor Middle
endingColor Broke = fieldColor Edge
endingColor TimeUp = fieldColor Diagonal

font :: [String]
font =
  [ "### .#. ### ### #.# ### ### ### ### ### ... ",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... ",
    "#.# .#. ### ### ### ### ### ..# ### ### ### ",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ... ",
    "### ### ### ### ..# ### ### ..# ### ### ... "
  ]

-- | A number's five rows of pixels, centred, and blank without end on the right.
lettering :: Int -> [String]
lettering number = [margin ++ concatMap (shapeIn row) text ++ repeat ' ' | row <- font]
  where
    text = show number
    margin = replicate (13 - 2 * length text) ' '
    shapeIn row sign = take 4 (drop (4 * if isDigit sign then digitToInt sign else 10) row)

draw :: Game -> Picture
draw game = paint 25 15 colorOf
  where
    digits = lettering (balance game)
    colorOf (x, y)
      | rounds game > 0 && (x, y) == (playerX game, playerY game) = white
      | x < size && y < size = fieldColor (kindOf x y)
      | x > 9 && y < size && x `mod` 3 > 0 && y `mod` 3 > 0 = lampColor (x `div` 3 - 3 + 5 * (y `div` 3))
      | y >= 9 && y <= 13 && digits !! (y - 9) !! x == '#' = endingColor (ending game)
      | otherwise = backgroundColor
    lampColor lamp = if lamp < rounds game then white else fieldColor Plain

newGame :: Int -> Game
newGame money = Game money 0 0 0 Playing []

isOver :: Game -> Bool
isOver game = ending game /= Playing || rounds game >= lastRound

playRound :: Dice -> Game -> IO Game
playRound dice game = remember . checkEnding . pay <$> throwDice dice game {rounds = rounds game + 1}

-- | Standard output is for frames, so what you print goes to standard error.
inTheTerminal :: IO () -> IO ()
inTheTerminal printing = do
  frames <- hDuplicate stdout
  hDuplicateTo stderr stdout
  hSetBuffering stdout (BlockBuffering Nothing)
  printing
  hFlush stdout
  hDuplicateTo frames stdout
  hClose frames

press :: Dice -> Game -> String -> IO Game
press _ _ [key] | isDigit key = pure (newGame (1000 * digitToInt key))
press dice game key
  | key == "r" || (key == "space" && isOver game) = pure (newGame startBalance)
  | key == "space" = do
      next <- playRound dice game
      when (isOver next) (inTheTerminal (printJumps next))
      pure next
  | otherwise = pure game

play :: Dice -> IO ()
play dice = void (everyTick draw (foldM (press dice)) (newGame startBalance))
