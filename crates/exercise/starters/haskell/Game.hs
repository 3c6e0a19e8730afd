-- Fills the screen with a colour for each direction key.
--
-- gifcast sends one line for each tick, such as "12 up", and this program answers each
-- with a frame. Standard output is for frames alone. To look at a value, use
-- Debug.Trace.
module Main (main) where

import System.IO (BufferMode (BlockBuffering), hFlush, hSetBuffering, stdout)

width, height :: Int
width = 32
height = 32

-- | Red, green and blue, each from 0 to 3.
type Color = (Int, Int, Int)

-- | The colour after a key. Other keys leave it as it is.
press :: Color -> String -> Color
press _ "up" = (3, 0, 0)
press _ "left" = (0, 3, 0)
press _ "down" = (0, 0, 3)
press _ "right" = (3, 3, 0)
press color _ = color

-- | The colour after a line. Its first word is the tick's number, and the others are keys.
tick :: Color -> String -> Color
tick color line = foldl press color keys
  where
    keys = drop 1 (words line)

-- | Prints a frame: a header, then the pixels, row by row from the top left.
draw :: Color -> IO ()
draw (red, green, blue) = do
  putStrLn (unwords ["P3", show width, show height, "3"])
  putStr (unlines [pixel x y | y <- [0 .. height - 1], x <- [0 .. width - 1]])
  -- Without this, the frame would wait in a buffer, and gifcast would wait for it.
  hFlush stdout
  where
    -- Try a colour that depends on x and y.
    pixel _x _y = unwords (map show [red, green, blue])

main :: IO ()
main = do
  -- runghc would write each character by itself, which is slow.
  hSetBuffering stdout (BlockBuffering Nothing)
  input <- getContents
  -- scanl lists the first colour, and then the colour after each line as it arrives.
  let colors = scanl tick (1, 1, 1) (lines input)
  mapM_ draw colors
