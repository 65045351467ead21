//! Records the requests of a game, so that a function can be given them again under its debugger.

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::prepared::lock;
use super::{Client, Program};
use crate::strategies::Factory;
use crate::{Choice, Dice, Game, Side, Strategy};

/// The requests that a program has been sent.
#[derive(Clone)]
pub struct Recorder {
    program: Arc<Program>,
    requests: Arc<Mutex<String>>,
}

impl Recorder {
    /// A recorder that has no requests yet.
    pub fn of(program: &Arc<Program>) -> Self {
        Self { program: program.clone(), requests: Arc::default() }
    }

    /// Makes clients of the program, whose requests are recorded.
    pub fn factory<G: Game>(&self) -> Factory<G> {
        let recorder = self.clone();
        Factory::new(move || RecordedClient(Client::new(&recorder.program), recorder.clone()))
    }

    /// Gives the program the same requests on our own terminal, with no time limit.
    pub fn debug(&self) -> Result<()> {
        self.program.debug(&lock(&self.requests))
    }
}

struct RecordedClient(Client, Recorder);

impl<G: Game> Strategy<G> for RecordedClient {
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        let Self(client, Recorder { requests, .. }) = self;
        lock(requests).push_str(&client.request(position, side, dice));
        client.choose(position, side, dice)
    }
}
