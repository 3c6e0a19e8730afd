"""A pygame program with sound. It prints each key, and is red while W is down and blue otherwise."""

import pygame

pygame.init()
pygame.mixer.Sound(buffer=bytes(400)).play()
screen, clock = pygame.display.set_mode((200, 100)), pygame.time.Clock()
while not pygame.event.peek(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            way = "down" if event.type == pygame.KEYDOWN else "up"
            print(way, pygame.key.name(event.key), flush=True)
        elif event.type == pygame.WINDOWFOCUSGAINED:
            print("focused", flush=True)
    screen.fill("red" if pygame.key.get_pressed()[pygame.K_w] else "blue")
    pygame.draw.circle(screen, "white", (pygame.time.get_ticks() // 10 % 200, 80), 9)
    pygame.display.flip()
    clock.tick(30)
