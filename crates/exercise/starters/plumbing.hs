module Main where

import Data.Bits (shiftR, xor)
import Data.ByteString.Builder (Builder, char7, hPutBuilder, intDec, string7)
import Data.IORef (IORef, modifyIORef', newIORef, readIORef)
import Data.Word (Word64)
import System.Environment (lookupEnv)
import System.Exit (exitSuccess)
import System.IO (BufferMode (BlockBuffering), hFlush, hSetBuffering, isEOF, stdout)

-- | Red, green and blue, each from 0 to 3.
type Color = (Int, Int, Int)

-- {program}

-- From here on, the program talks to gifcast, which sends a line for each tick, such as
-- "12 up", and gets a frame for each. Standard output is for frames alone.

-- | A width, a height, and the pixels: row by row from the top, each row from the left.
data Picture = Picture Int Int [Color]

-- | The picture of a width and a height that has the given colour at each (x, y).
paint :: Int -> Int -> ((Int, Int) -> Color) -> Picture
paint across down colorOf =
  Picture across down [colorOf (x, y) | y <- [0 .. down - 1], x <- [0 .. across - 1]]

-- | Prints a frame: a header, then the pixels.
showPicture :: Picture -> IO ()
showPicture (Picture across down pixels) = do
  hPutBuilder stdout (string7 "P3 " <> threeNumbers (across, down, 3))
  hPutBuilder stdout (foldMap threeNumbers pixels)
  -- Without this, the frame would wait in a buffer, and gifcast for the frame.
  hFlush stdout

threeNumbers :: (Int, Int, Int) -> Builder
threeNumbers (a, b, c) = intDec a <> char7 ' ' <> intDec b <> char7 ' ' <> intDec c <> char7 '\n'

-- | Waits for a tick and gives its keys, or Nothing once the input has ended.
nextTick :: IO (Maybe [String])
nextTick = do
  hasEnded <- isEOF
  -- The first word is the tick's number.
  if hasEnded then pure Nothing else Just . drop 1 . words <$> getLine

-- | Shows a frame, and gives the next tick's keys. Without one, the program ends.
showAndWait :: Picture -> IO [String]
showAndWait picture = do
  showPicture picture
  nextTick >>= maybe exitSuccess pure

-- | Shows a state, and then the state after each tick. Gives the last one when the input ends.
everyTick :: (state -> Picture) -> (state -> [String] -> IO state) -> state -> IO state
everyTick pictureOf advance state = do
  showPicture (pictureOf state)
  next <- nextTick
  case next of
    Nothing -> pure state
    Just keys -> advance state keys >>= everyTick pictureOf advance

-- | Where random numbers come from.
newtype Dice = Dice (IORef Word64)

-- | A random number from 0 to limit - 1.
randomBelow :: Dice -> Int -> IO Int
randomBelow dice limit = scaleBelow limit <$> randomWord dice

-- | Such numbers without end.
randomsBelow :: Dice -> Int -> IO [Int]
randomsBelow dice limit = map (scaleBelow limit) . iterate stir <$> randomWord dice

-- | Folding the word keeps a list that starts from it apart from the dice's own next words.
randomWord :: Dice -> IO Word64
randomWord (Dice state) = do
  modifyIORef' state stir
  word <- readIORef state
  pure (word `xor` (word `shiftR` 32))

-- | A step of Knuth's MMIX generator.
stir :: Word64 -> Word64
stir word = word * 6364136223846793005 + 1442695040888963407

-- | It uses the top 31 bits, which are the most random.
scaleBelow :: Int -> Word64 -> Int
scaleBelow limit word = fromIntegral (((word `shiftR` 33) * fromIntegral limit) `shiftR` 31)

main :: IO ()
main = do
  -- runghc would write each character by itself, which is slow.
  hSetBuffering stdout (BlockBuffering Nothing)
  -- The same seed gives the same random numbers, so that a game can be replayed.
  seed <- lookupEnv "GIFCAST_SEED"
  state <- newIORef (maybe 0 read seed)
  play (Dice state)
