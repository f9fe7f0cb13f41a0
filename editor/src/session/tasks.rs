//! Work on a level that may take longer than a frame.
//!
//! In a small level it is simply done. In a large one it runs on a fork of the document, on a worker. The frame waits
//! a moment for it, so most of it still shows at once. If it takes longer, the window goes on and shows its progress,
//! further orders wait their turn, and cancelling drops the fork.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use ledge_format::Area;
use ledge_project::background::{self, Job};

use super::{Editor, workers::Reply};
use crate::{
    commands::Command,
    document::{Document, LARGE_CELLS, Progress, is_large},
    tools::{Input, Toolbox},
};

/// How long one frame waits for workers, or works through the orders that have queued up.
const FRAME_PATIENCE: Duration = Duration::from_millis(12);

type Work = Box<dyn FnOnce(&mut Document, &mut Toolbox) + Send>;

enum Order {
    Input(Input),
    Command(Command),
    Work {
        label: String,
        work: Work,
    },
    /// To undo or redo until that many steps are done.
    Travel(usize),
}

/// Work that the designer waits for.
pub struct Task {
    /// What it is called.
    pub label: String,
    /// How far it has come.
    pub progress: Progress,
    /// When it began.
    pub started: Instant,
}

impl Task {
    pub(super) fn new(label: impl Into<String>, progress: Progress) -> Self {
        Self { label: label.into(), progress, started: Instant::now() }
    }
}

#[derive(Default)]
pub(super) struct Tasks {
    running: Option<(Task, Receiver<Reply>)>,
    waiting: VecDeque<Order>,
    /// One thread does task after task, and so reuses the memory that they have freed.
    worker: Option<Sender<Job>>,
    /// How much of its patience this frame has used.
    waited: Duration,
}

impl Editor {
    /// The work that the level on the canvas is waiting for.
    pub fn task(&self) -> Option<&Task> {
        self.tasks.running.as_ref().map(|(task, _)| task)
    }

    /// The first work on files that the designer has asked for and that has yet to end. Editing goes on meanwhile.
    pub fn chore(&self) -> Option<&Task> {
        self.workers.chores().find(|chore| !chore.progress.is_cancelled())
    }

    /// Calls that off, unless it has begun to write.
    pub fn cancel_chore(&mut self) {
        if let Some(chore) = self.chore().filter(|chore| chore.progress.cancel()) {
            self.tell(format!("{} was cancelled", chore.label));
        }
    }

    /// Whether any order has yet to be carried out.
    pub fn is_behind(&self) -> bool {
        self.tasks.running.is_some() || !self.tasks.waiting.is_empty()
    }

    /// Does `work`, whose time may grow with the level, to the level on the canvas. It must not undo or redo.
    /// While it waits its turn, later work of the same label replaces it, as when a value is dragged.
    pub fn perform(&mut self, label: &str, work: impl FnOnce(&mut Document) + Send + 'static) {
        self.perform_with_tools(label, |document, _| work(document));
    }

    /// The same, as one step of the history.
    pub fn perform_step(&mut self, label: &'static str, work: impl FnOnce(&mut Document) + Send + 'static) {
        self.perform(label, move |document| document.step(label, work));
    }

    pub(crate) fn perform_with_tools(
        &mut self,
        label: &str,
        work: impl FnOnce(&mut Document, &mut Toolbox) + Send + 'static,
    ) {
        if self.is_behind() {
            self.tasks.waiting.pop_back_if(|last| matches!(last, Order::Work { label: other, .. } if other == label));
            self.tasks.waiting.push_back(Order::Work { label: label.into(), work: Box::new(work) });
        } else {
            self.start(label, Box::new(work));
        }
    }

    /// Works something out from the level on the canvas, and `then` uses it, unless that is cancelled first.
    pub(crate) fn work_out<T: Send + 'static>(
        &mut self,
        label: &str,
        work: impl FnOnce(&Document) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        if !is_large(self.tab().document.level()) {
            let outcome = work(&self.tab().document);
            return then(self, outcome);
        }
        let deliver = self.workers.courier();
        self.perform(label, move |document| {
            let outcome = work(document);
            if !document.progress().is_cancelled() {
                deliver(Box::new(move |editor| then(editor, outcome)));
            }
        });
    }

    /// Moves the level's edges to those of `area`, as one step.
    pub fn resize(&mut self, area: Area) {
        const LABEL: &str = "Resize level";
        let work =
            move |document: &mut Document, _: &mut Toolbox| document.step(LABEL, |document| document.resize(area));
        // It is long in a small level too, if it makes a large one.
        if area.size().cells() > LARGE_CELLS && !self.is_behind() {
            self.start_on_worker(LABEL, Box::new(work));
        } else {
            self.perform_with_tools(LABEL, work);
        }
    }

    /// Undoes or redoes until `done` steps of the level are done, over several frames if there are many.
    pub fn travel_to(&mut self, done: usize) {
        self.tasks.waiting.push_back(Order::Travel(done));
        self.follow_tasks();
    }

    /// Passes an event to the tools.
    pub fn input(&mut self, input: Input) {
        if input == Input::Abort {
            self.cancel_tasks();
        }
        if !self.is_behind() {
            self.take_input(input);
        } else if !matches!(self.tasks.waiting.back(), Some(Order::Input(last)) if *last == input) {
            self.tasks.waiting.push_back(Order::Input(input));
        }
    }

    /// Runs a command, if it [can](Self::can) run once the work before it is done.
    pub fn run(&mut self, command: Command) {
        if self.is_behind() && command.about().menu != "View" {
            self.tasks.waiting.push_back(Order::Command(command));
        } else {
            self.run_now(command);
        }
    }

    /// Does what Escape does: calls off the work or the gesture under way, or else puts down what is in hand and
    /// deselects.
    pub fn escape(&mut self) {
        if self.is_behind() {
            self.input(Input::Abort);
        } else {
            self.toolbox.escape(&mut self.tabs[self.active].document);
        }
    }

    fn cancel_tasks(&mut self) {
        self.tasks.waiting.clear();
        if let Some((task, outcome)) = self.tasks.running.take_if(|(task, _)| task.progress.cancel()) {
            // The next task must not wait for this one to notice.
            self.tasks.worker = None;
            crate::discard::discard(outcome);
            self.tell(format!("{} was cancelled", task.label));
        }
    }

    fn take_input(&mut self, input: Input) {
        match self.toolbox.long_work(input) {
            _ if !self.tab().is_open() => {}
            Some(label) => self.start(label, Box::new(move |document, toolbox| toolbox.handle(input, document))),
            None => self.do_at_once(|document, toolbox| toolbox.handle(input, document)),
        }
    }

    fn do_at_once(&mut self, work: impl FnOnce(&mut Document, &mut Toolbox)) {
        let tab = &mut self.tabs[self.active];
        work(&mut tab.document, &mut self.toolbox);
        tab.camera.follow_shift(tab.document.take_shift());
    }

    fn start(&mut self, label: &str, work: Work) {
        if is_large(self.tab().document.level()) || self.toolbox.holds_much() {
            self.start_on_worker(label, work);
        } else {
            self.do_at_once(work);
        }
    }

    fn start_on_worker(&mut self, label: &str, work: Work) {
        let progress = Progress::default();
        let (mut fork, mut tools) = (self.document().fork(progress.clone()), self.toolbox.fork());
        let (origin, name) = ((self.tab().id, fork.revision()), label.to_owned());
        self.start_task(label, progress, move || {
            work(&mut fork, &mut tools);
            Box::new(move |editor| {
                if origin == (editor.tab().id, editor.tab().document.revision()) {
                    editor.do_at_once(|document, toolbox| {
                        document.join(fork);
                        *toolbox = tools;
                    });
                } else {
                    crate::discard::discard((fork, tools));
                    editor.give_up(&name, "the level changed meanwhile");
                }
            })
        });
    }

    /// Does `work` on the worker while orders wait, and then what it returns. It cannot be cancelled.
    pub(super) fn insist_on(&mut self, label: &str, work: impl FnOnce() -> Reply + Send + 'static) {
        self.start_task(label, Progress::irrevocable(), move || {
            let reply = work();
            Box::new(move |editor| {
                // The reply may abort a gesture, which must not drop the orders that came after it.
                let mut later = std::mem::take(&mut editor.tasks.waiting);
                reply(editor);
                editor.tasks.waiting.append(&mut later);
            })
        });
    }

    fn start_task(&mut self, label: &str, progress: Progress, work: impl FnOnce() -> Reply + Send + 'static) {
        let ((sender, outcome), ctx) = (mpsc::channel(), self.ctx.clone());
        let _ = self.tasks.worker.get_or_insert_with(background::worker).send(Box::new(move || {
            let _ = sender.send(work());
            ctx.request_repaint();
        }));
        self.tasks.running = Some((Task::new(label, progress), outcome));
        self.await_task(FRAME_PATIENCE.saturating_sub(self.tasks.waited));
    }

    /// Takes in the outcome of the work under way, if it comes within `patience`.
    fn await_task(&mut self, patience: Duration) {
        let Some((task, receiver)) = self.tasks.running.take() else { return };
        let since = Instant::now();
        let outcome = receiver.recv_timeout(patience);
        self.tasks.waited += since.elapsed();
        match outcome {
            Ok(reply) => reply(self),
            Err(RecvTimeoutError::Timeout) => self.tasks.running = Some((task, receiver)),
            Err(RecvTimeoutError::Disconnected) => self.give_up(&task.label, "of a fault in the editor"),
        }
    }

    fn give_up(&mut self, label: &str, cause: &str) {
        self.tasks.worker = None;
        self.input(Input::Abort);
        self.warn(format!("{label} was not done, because {cause}"));
    }

    /// Starts a frame: takes in finished work, and carries out the orders that waited for it.
    pub(super) fn follow_tasks(&mut self) {
        self.tasks.waited = Duration::ZERO;
        self.await_task(Duration::ZERO);
        let since = Instant::now();
        while self.tasks.running.is_none()
            && let Some(order) = self.tasks.waiting.pop_front()
        {
            // What this order leads to goes before those that came after it.
            let mut later = std::mem::take(&mut self.tasks.waiting);
            match (order, later.front()) {
                // Such a drag starts afresh at each move, so only the latest counts.
                (Order::Input(input @ Input::Move(_)), Some(Order::Input(Input::Move(_))))
                    if self.toolbox.long_work(input).is_some() => {}
                (Order::Input(Input::Move(pointer)), _) if pointer == self.toolbox.pointer() => {}
                (Order::Input(input), _) => self.take_input(input),
                (Order::Command(command), _) => self.run_now(command),
                (Order::Work { label, work }, _) => self.start(&label, work),
                (Order::Travel(done), _) if self.document().travel_towards(done) => {
                    later.push_front(Order::Travel(done))
                }
                (Order::Travel(_), _) => {}
            }
            self.tasks.waiting.append(&mut later);
            if since.elapsed() > FRAME_PATIENCE {
                return self.ctx.request_repaint();
            }
        }
    }

    /// Waits until every order is carried out, or until one has taken longer than `patience`.
    pub(super) fn finish_tasks(&mut self, patience: Duration) {
        while self.is_behind() {
            self.await_task(patience);
            if self.tasks.running.is_some() {
                return;
            }
            self.follow_tasks();
        }
    }
}
