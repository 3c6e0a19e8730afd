-- Fills the screen with a colour for each direction key.
--
-- To look at a value, use Debug.Trace.

import Control.Monad (void)

width, height :: Int
width = 32
height = 32

-- | The colour after a key. Other keys leave it as it is.
press :: Color -> String -> Color
press _ "up" = (3, 0, 0)
press _ "left" = (0, 3, 0)
press _ "down" = (0, 0, 3)
press _ "right" = (3, 3, 0)
press color _ = color

draw :: Color -> Picture
draw color = paint width height pixel
  where
    -- Try a colour that depends on x and y.
    pixel (_x, _y) = color

-- | The colour after a tick's keys.
tick :: Color -> [String] -> IO Color
tick color keys = pure (foldl press color keys)

play :: Dice -> IO ()
play _dice = void (everyTick draw tick (1, 1, 1))
