//! Plays one tick at a time, and compares each frame with the rules.

use std::time::Duration;

use gifcast_kit::{Cell, Direction};

use super::model::{Ahead, BOARD, Model};
use super::sight::Legend;
use super::submission::Submission;
use super::{Failure, Sight, Task, Tile, diagnosis};

/// A trial can't go on, because of a failure of this task.
pub type Obstacle = Task;

/// After this many games have ended without a reason, a trial gives up.
const MAX_EARLY_RESTARTS: usize = 12;

pub struct Referee {
    submission: Submission,
    legend: Legend,
    pub model: Model,
    /// Where food appeared after each meal.
    pub new_food: Vec<Cell>,
    pub meals: usize,
    failures: Vec<Failure>,
    early_restarts: usize,
    /// The game has just started again.
    is_fresh: bool,
}

pub struct Findings {
    pub failures: Vec<Failure>,
    pub has_hung: bool,
    pub left_children: bool,
    pub time_left: Duration,
}

impl Referee {
    /// Judges the first frame.
    pub fn new(mut submission: Submission) -> Result<Referee, Box<Failure>> {
        let frame = submission.frame(Task::Board)?;
        let Some(legend) = Legend::learn(&frame) else {
            let (width, height) = frame.size();
            let hint = format!(
                "the picture has {width}×{height} pixels, but must have 32×32 or a whole multiple of that"
            );
            return Err(submission.failure(Task::Board, &hint, None));
        };
        let sight = legend.read(&frame);
        let model = Model::new(sight.cells(Tile::Food).pop());
        if let Some(hint) = diagnosis::of_first_frame(&sight) {
            let example = Model::new(model.food.or(Some(Cell { x: 19, y: 13 })));
            return Err(submission.failure(Task::Board, hint, Some([Sight::of(&example), sight])));
        }
        Ok(Referee {
            submission,
            legend,
            model,
            new_food: vec![],
            meals: 0,
            failures: vec![],
            early_restarts: 0,
            is_fresh: false,
        })
    }

    pub fn has_failed(&self, task: Task) -> bool {
        self.failures.iter().any(|failure| failure.task == task)
    }

    /// Notes a failure at the present tick, unless its task has one already.
    pub fn fail(&mut self, task: Task, hint: &str, sights: Option<[Sight; 2]>) -> Obstacle {
        self.note(*self.submission.failure(task, hint, sights))
    }

    fn note(&mut self, failure: Failure) -> Obstacle {
        let task = failure.task;
        if !self.has_failed(task) {
            self.failures.push(failure);
        }
        task
    }

    pub fn finish(mut self) -> Findings {
        Findings {
            left_children: self.submission.end(),
            has_hung: self.submission.has_hung,
            time_left: self.submission.time_left,
            failures: self.failures,
        }
    }

    /// Sends a tick, and reads its frame. A breakdown counts against `task`.
    fn look(&mut self, key: Option<Direction>, task: Task) -> Result<Sight, Obstacle> {
        self.submission.send(key);
        let frame = self.submission.frame(task).map_err(|failure| self.note(*failure))?;
        Ok(self.legend.read(&frame))
    }

    /// Moves one cell in `direction`, with a key only if that is a turn.
    pub fn go(&mut self, direction: Direction) -> Result<(), Obstacle> {
        self.tick(Some(direction).filter(|&direction| direction != self.model.heading))
    }

    /// Plays one tick that the snake should survive.
    pub fn tick(&mut self, key: Option<Direction>) -> Result<(), Obstacle> {
        let heading = self.model.heading_after(key);
        let eats = self.model.ahead(heading) == Ahead::Food;
        let sight = self.look(key, if eats { Task::Food } else { Task::Movement })?;

        // Once the food has misbehaved, nobody can say when the snake eats.
        let growths = if self.has_failed(Task::Food) { vec![eats, !eats] } else { vec![eats] };
        let mut outcomes = growths.into_iter().map(|grows| self.model.moved(heading, grows));
        let Some(moved) = outcomes.find(|moved| sight.shows_snake_of(moved)) else {
            return self.explain(key, self.model.moved(heading, eats), sight);
        };
        (self.model, self.is_fresh) = (moved, false);
        self.judge_food(eats, sight);
        if eats {
            self.meals += 1;
            self.new_food.extend(self.model.food);
        }
        Ok(())
    }

    fn judge_food(&mut self, may_move: bool, sight: Sight) {
        let shown =
            sight.cells(Tile::Food).into_iter().find(|food| !self.model.body.contains(food));
        if let Some(hint) = diagnosis::of_food(&self.model, may_move, self.meals, &sight) {
            let food = if may_move { self.free_cell_nearby() } else { self.model.food };
            self.fail(
                Task::Food,
                hint,
                Some([Sight::of(&Model { food, ..self.model.clone() }), sight]),
            );
        }
        self.model.food = shown;
    }

    /// An example of where new food may be.
    fn free_cell_nearby(&self) -> Option<Cell> {
        let head = self.model.head();
        let free = BOARD.cells().filter(|cell| !self.model.body.contains(cell));
        free.min_by_key(|cell| ((cell.x - head.x).abs() + (cell.y - head.y).abs() - 3).abs())
    }

    /// The snake is not where it should be. Either it moved wrongly, which ends the trial, or the
    /// game ended too early, and the trial goes on with the new one.
    fn explain(
        &mut self,
        key: Option<Direction>,
        expected: Model,
        sight: Sight,
    ) -> Result<(), Obstacle> {
        let sights = Some([Sight::of(&expected), sight.clone()]);
        if self.is_fresh {
            return Err(self.fail(Task::GameOver, diagnosis::WRONG_NEW_GAME, sights));
        }
        let movement = diagnosis::of_movement(&self.model, key, &sight);
        let movement = self.submission.failure(
            Task::Movement,
            movement.as_deref().unwrap_or(diagnosis::WRONG_BODY),
            sights.clone(),
        );
        let is_reversal = key == Some(self.model.heading.opposite());
        if is_reversal || Sight::of(&self.model).is_start() {
            return Err(self.note(*movement));
        }

        let hint = diagnosis::of_early_restart(&self.model, expected.heading);
        let early_restart = self.submission.failure(Task::GameOver, &hint, sights);
        let Some((new_game, sight)) = self.find_early_restart(key, sight) else {
            return Err(self.note(*movement));
        };
        self.note(*early_restart);
        self.restart(new_game, sight);
        // A program that seeds each game alike would otherwise seem to repeat its food.
        self.new_food.clear();
        self.early_restarts += 1;
        if self.early_restarts < MAX_EARLY_RESTARTS { Ok(()) } else { Err(Task::GameOver) }
    }

    /// The new game that `sight` shows. If it shows a crash instead, the next frame tells.
    fn find_early_restart(
        &mut self,
        key: Option<Direction>,
        sight: Sight,
    ) -> Option<(Model, Sight)> {
        // A snake that is stuck after its first step looks like a new one that has made that step.
        let is_new = |game: &Model| game.body != self.model.body;
        if let Some(new_game) = sight.new_game(key).filter(is_new) {
            return Some((new_game, sight));
        }
        self.submission.send(None);
        let sight = self.legend.read(&self.submission.frame(Task::Movement).ok()?);
        Some((sight.new_game(None).filter(is_new)?, sight))
    }

    /// Runs into a wall or the body. The game must start again, at once or after one frame.
    ///
    /// A head that is one cell past a misplaced wall looks like a frame that shows the crash. So
    /// with `swerves`, the snake then turns along the wall, which a live one would survive.
    pub fn crash(&mut self, direction: Direction, swerves: bool) -> Result<(), Obstacle> {
        let (crash, key) =
            (self.model.ahead(direction), Some(direction).filter(|&key| key != self.model.heading));
        let sight = self.look(key, Task::GameOver)?;
        let sights = [Sight::of(&Model::new(self.model.food)), sight.clone()];
        let hint = diagnosis::of_missing_restart(crash, direction, &sight);
        let missing_restart = self.submission.failure(Task::GameOver, &hint, Some(sights));

        if sight.is_start() {
            self.restart(Model::new(None), sight);
            return self.tick(None);
        }
        let swerve = swerves.then_some(direction.turned_left(1));
        let sight = self.look(swerve, Task::GameOver)?;
        let Some(new_game) = sight.new_game(swerve) else {
            let heads_elsewhere =
                Direction::ALL.iter().any(|&key| sight.new_game(Some(key)).is_some());
            if !heads_elsewhere {
                return Err(self.note(*missing_restart));
            }
            let expected = Sight::of(&Model::new(None).moved(Direction::Right, false));
            return Err(self.fail(
                Task::GameOver,
                diagnosis::WRONG_NEW_GAME,
                Some([expected, sight]),
            ));
        };
        self.restart(new_game, sight);
        // The new game may or may not have taken that key, and this one settles it.
        self.tick(swerve.map(|_| Direction::Right))
    }

    fn restart(&mut self, new_game: Model, sight: Sight) {
        self.model = new_game;
        self.is_fresh = true;
        self.judge_food(true, sight);
    }
}
