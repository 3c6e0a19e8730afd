-- | The kind of the field at x and y.
kindOf :: Int -> Int -> Kind
kindOf x y
  | across == 0 && down == 0 = Middle
  | across == down = Diagonal
  | max across down == middle = Edge
  | otherwise = Plain
  where
    middle = size `div` 2
    across = abs (x - middle)
    down = abs (y - middle)

-- | Puts the player on a random field.
throwDice :: Dice -> Game -> IO Game
throwDice dice game = do
  x <- randomBelow dice size
  y <- randomBelow dice size
  pure game {playerX = x, playerY = y}

-- | Changes the balance by what the player's field pays or costs.
pay :: Game -> Game
pay game = game {balance = balance game + gain (kindOf (playerX game) (playerY game))}
  where
    gain Middle = 50000
    gain Diagonal = 2500
    gain Edge = -4000
    gain Plain = 0

-- | Sets the ending if the game is over, and forgives any debt.
checkEnding :: Game -> Game
checkEnding game
  | kindOf (playerX game) (playerY game) == Middle = game {ending = Jackpot}
  | balance game < 0 = game {balance = 0, ending = Broke}
  | rounds game == lastRound = game {ending = TimeUp}
  | otherwise = game

-- | Keeps the newest jump among the game's jumps.
remember :: Game -> Game
remember game = game {jumps = jumps game ++ [Jump (playerX game) (playerY game) (balance game)]}

-- | Prints x, y and the balance of each jump.
printJumps :: Game -> IO ()
printJumps game = mapM_ print (jumps game)
