//! Plays one tick at a time, and compares each frame with the rules.

use gifcast_codec::Rgb;
use gifcast_kit::{Cell, Direction};

use super::legend::{Legend, name_wrong_colors};
use super::model::{Ahead, BOARD, Model};
use super::pace::Pace;
use super::scorecard::{Obstacle, Scorecard};
use super::sight::{Sight, Tile};
use super::{DRAWING, FOOD, GAME_OVER, MOVEMENT, diagnosis, food};
use crate::{Breakdown, Diagnosis, Failure, Outcome, Run};

/// After this many games have ended without a reason, a trial gives up.
const MAX_EARLY_RESTARTS: usize = 12;

pub struct Referee<'a> {
    run: Run<'a>,
    legend: Legend,
    pub model: Model,
    /// Where food appeared after each meal.
    pub new_food: Vec<Cell>,
    pub meals: usize,
    pub pace: Pace,
    pub scorecard: Scorecard,
    early_restarts: usize,
    /// The game has just started again.
    is_fresh: bool,
}

impl Referee<'_> {
    /// Judges the first frame. A pattern in the background costs only that task's point.
    pub fn new(mut run: Run, food: Option<Rgb>) -> Outcome<Referee> {
        let legend = Legend::learn(run.frame(), food);
        let sight = legend.read(run.frame());
        let model = Model::new(sight.cells(Tile::Food).pop());
        if let Some(diagnosis) = diagnosis::of_first_frame(&sight) {
            // Any free cell will do, but the skeletons put the food here.
            let example = Model::new(model.food.or(Some(Cell { x: 24, y: 8 })));
            return Err(legend.illustrate(run.failure(diagnosis), &example).against(DRAWING));
        }
        let mut scorecard = Scorecard::default();
        if legend.has_pattern() {
            let failure = run.failure(diagnosis::patterned_background());
            let failure = legend.without_pattern().illustrate(failure, &model);
            scorecard.note(DRAWING, name_wrong_colors(failure, "other background"));
        }
        Ok(Referee {
            run,
            legend,
            model,
            new_food: vec![],
            meals: 0,
            pace: Pace::default(),
            scorecard,
            early_restarts: 0,
            is_fresh: false,
        })
    }

    /// Notes a failure at the present tick, unless its task has one already.
    pub fn fail(&mut self, task: &'static str, diagnosis: Diagnosis, expected: &Model) -> Obstacle {
        if !self.scorecard.has_failed(task) {
            let failure = self.failure(diagnosis, expected);
            self.scorecard.note(task, failure);
        }
        task
    }

    fn failure(&mut self, diagnosis: Diagnosis, expected: &Model) -> Box<Failure> {
        self.legend.illustrate(self.run.failure(diagnosis), expected)
    }

    /// Sends a tick, and reads its frame. A breakdown counts against `task`.
    fn look(&mut self, key: Option<Direction>, task: &'static str) -> Result<Sight, Obstacle> {
        let frame = self.run.press(key.map(Direction::key)).map_err(|mut failure| {
            if task == FOOD && failure.is_hang() {
                failure.diagnosis.advice = food::ENDLESS_MEAL.into();
            }
            self.scorecard.note(task, failure)
        })?;
        let heading = self.model.heading_after(key);
        if task == FOOD {
            self.judge_background(self.model.moved(heading, true));
        }
        let sight = self.legend.read_after(&frame, &self.model, heading);
        self.legend.has_fickle_food |= sight.has_recolored_food;
        Ok(sight)
    }

    /// A background that changes at a meal is a mistake of drawing, and the game goes on. At other
    /// ticks, a new colour rather shows a crash.
    fn judge_background(&mut self, mut grown: Model) {
        let Some(legend) = self.legend.with_new_background(self.run.frame()) else { return };
        let sight = legend.read(self.run.frame());
        if sight.shows_snake_of(&grown) {
            grown.food = sight.cells(Tile::Food).pop();
            let failure = self.failure(diagnosis::recolored_background(), &grown);
            self.scorecard.note(DRAWING, name_wrong_colors(failure, "new background"));
            self.legend = legend;
        }
    }

    /// Moves one cell in `direction`, with a key only if that is a turn.
    pub fn go(&mut self, direction: Direction) -> Result<(), Obstacle> {
        self.tick(Some(direction).filter(|&direction| direction != self.model.heading))
    }

    /// Plays one tick that the snake should survive.
    pub fn tick(&mut self, key: Option<Direction>) -> Result<(), Obstacle> {
        let heading = self.model.heading_after(key);
        let eats = self.model.ahead(heading) == Ahead::Food;
        self.run.note_heading(self.model.arrow());
        let sight = self.look(key, if eats { FOOD } else { MOVEMENT })?;

        // Once the food has misbehaved, nobody can say when the snake eats.
        let growths = if self.scorecard.has_failed(FOOD) { vec![eats, !eats] } else { vec![eats] };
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
        self.judge_pace(eats);
        Ok(())
    }

    fn judge_pace(&mut self, is_meal: bool) {
        self.pace.note(self.run.time_taken(), is_meal);
        if self.pace.has_slow_meals() && !self.scorecard.has_failed(FOOD) {
            let mut failure = self.run.failure(food::slow_meals());
            (failure.breakdown, failure.pictures) = (Some(Breakdown::OutOfTime), None);
            self.scorecard.note(FOOD, failure);
        }
    }

    fn judge_food(&mut self, may_move: bool, sight: Sight) {
        let shown =
            sight.cells(Tile::Food).into_iter().find(|food| !self.model.body.contains(food));
        if let Some(diagnosis) = food::diagnose(&self.model, may_move, self.meals, &sight) {
            let food = if may_move { self.free_cell_nearby() } else { self.model.food };
            self.fail(FOOD, diagnosis, &Model { food, ..self.model.clone() });
        }
        self.model.food = shown;
        if sight.has_recolored_food && !self.scorecard.has_failed(DRAWING) {
            let failure = self.failure(diagnosis::recolored_food(), &self.model.clone());
            self.scorecard.note(DRAWING, name_wrong_colors(failure, "food in its new colour"));
        }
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
        mut expected: Model,
        sight: Sight,
    ) -> Result<(), Obstacle> {
        // The food is not what is wrong here.
        expected.food = sight.cells(Tile::Food).pop();
        if self.is_fresh {
            return Err(self.fail(GAME_OVER, diagnosis::wrong_new_game(), &expected));
        }
        let movement = self.wrong_move(key, &expected, &sight);
        let is_reversal = key == Some(self.model.heading.opposite());
        if is_reversal || Sight::of(&self.model).is_start() {
            return Err(self.scorecard.note(MOVEMENT, movement));
        }

        let too_early = diagnosis::of_early_restart(&self.model, expected.heading);
        let early_restart = self.failure(too_early, &expected);
        let Some((new_game, sight)) = self.find_early_restart(key, sight) else {
            return Err(self.scorecard.note(MOVEMENT, movement));
        };
        self.scorecard.note(GAME_OVER, early_restart);
        self.restart(new_game, sight);
        // A program that seeds each game alike would otherwise seem to repeat its food.
        self.new_food.clear();
        self.early_restarts += 1;
        if self.early_restarts < MAX_EARLY_RESTARTS { Ok(()) } else { Err(GAME_OVER) }
    }

    /// A snake of two cells looks the same after a reversal, so both pictures get an arrow.
    fn wrong_move(
        &mut self,
        key: Option<Direction>,
        expected: &Model,
        sight: &Sight,
    ) -> Box<Failure> {
        let mut moves = Direction::ALL.into_iter().map(|way| self.model.moved(way, false));
        // Without the key for it, that picture rather shows a snake that stands still.
        let is_meant = |moved: &Model| {
            moved.heading != self.model.heading.opposite() || key == Some(moved.heading)
        };
        if let Some(moved) = moves.find(|moved| sight.shows_snake_of(moved) && is_meant(moved)) {
            self.run.note_heading(moved.arrow());
        }
        let mut failure = self.failure(diagnosis::of_movement(&self.model, key, sight), expected);
        failure.expected_heading = Some(expected.arrow());
        failure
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
        let frame = self.run.press(None).ok()?;
        let sight = self.legend.read_after(&frame, &self.model, self.model.heading);
        Some((sight.new_game(None).filter(is_new)?, sight))
    }

    /// Runs into a wall or the body. The game must start again, at once or after one frame.
    ///
    /// A head that is one cell past a misplaced wall looks like a frame that shows the crash. So
    /// with `swerves`, the snake then turns along the wall, which a live one would survive.
    pub fn crash(&mut self, direction: Direction, swerves: bool) -> Result<(), Obstacle> {
        let (crash, key) =
            (self.model.ahead(direction), Some(direction).filter(|&key| key != self.model.heading));
        self.run.note_heading(self.model.arrow());
        let sight = self.look(key, GAME_OVER)?;
        if sight.is_start() {
            self.restart(Model::new(None), sight);
            return self.tick(None);
        }
        let no_restart = diagnosis::of_missing_restart(crash, direction, &sight);
        let missing_restart = self.failure(no_restart, &Model::new(self.model.food));
        let swerve = swerves.then_some(direction.turned_left(1));
        let sight = self.look(swerve, GAME_OVER)?;
        let Some(new_game) = sight.new_game(swerve) else {
            let heads_elsewhere =
                Direction::ALL.iter().any(|&key| sight.new_game(Some(key)).is_some());
            if !heads_elsewhere {
                return Err(self.scorecard.note(GAME_OVER, missing_restart));
            }
            let expected = Model::new(None).moved(Direction::Right, false);
            return Err(self.fail(GAME_OVER, diagnosis::wrong_new_game(), &expected));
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
