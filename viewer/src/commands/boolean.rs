//! `uvn boolean`.

use std::path::PathBuf;

use anyhow::anyhow;
use uvn_raster::kernel::overlay::Operation;
use uvn_raster::kernel::solid::{Expression, SolidError};
use uvn_raster::prelude::*;

use super::output::SolidArgs;
use crate::look::one_of;
use crate::model::{ModelArgs, warn_if_inside_out};

const OPERATIONS: [(&str, Operation); 4] = [
    ("union", Operation::Union),
    ("intersection", Operation::Intersection),
    ("difference", Operation::Difference),
    ("xor", Operation::Xor),
];

const EXAMPLES: &str = "Examples:
  uvn boolean difference block.stl drill.stl slot.stl -o part.3mf
  uvn boolean union parts/*.obj -o whole.glb
  uvn boolean difference part.3mf pocket.stl -o part.3mf --tidy";

/// Writes the exact union, intersection, difference or xor of closed models, in their materials.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Boolean {
    /// A difference is the first model less all the others.
    #[arg(value_parser = one_of(&OPERATIONS))]
    operation: Operation,
    /// Model files, or demo:NAME. They may touch, be hollow, or cross themselves.
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    #[command(flatten)]
    output: SolidArgs,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Boolean {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let operands = self.models.iter().map(|model| self.loading.load_surface(model));
        let operands = operands.collect::<anyhow::Result<Vec<_>>>()?;
        let finish = self.output.finish();
        let combine = |meshes: Vec<Mesh>| {
            self.models
                .iter()
                .zip(&meshes)
                .for_each(|(model, mesh)| warn_if_inside_out(model, mesh));
            let solid = Expression::new(self.operation, &meshes).evaluate_with(finish)?;
            self.output.warn_of(solid.rounding, &solid.mesh);
            Ok(solid.mesh)
        };
        let result = Asset::remesh(&operands, combine).map_err(|error| self.explain(error))?;
        self.output.save(result)
    }

    /// Names an open operand by its file.
    fn explain(&self, error: Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(&SolidError::Open { operand, edges, example: [from, to] }) => anyhow!(
                "{}: it is open or not oriented at {edges} of its edges, such as from {from:?} to \
                 {to:?}; close it with `uvn repair`",
                self.models[operand].display()
            ),
            _ => error.into(),
        }
    }
}
