//! `--debug-dir`: each step of planning as a small JSON file.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use spotter_core::group::Request;
use spotter_core::group::blueprint::{BlockPool, Blueprint, ClientPool};
use spotter_ops::group::Timings;
use spotter_ops::{Context, Result};

use super::pools::removed_by_rule;
use crate::cli::{files, output};

/// How much of each ranked list is kept.
const TOP: usize = 10;

#[derive(Args)]
pub struct DebugDir {
    /// Write each step of planning as JSON files under DIR/<session>/
    #[arg(long, value_name = "DIR")]
    debug_dir: Option<PathBuf>,
}

impl DebugDir {
    /// `timings` are the plan's, if one was made.
    pub async fn write(
        &self,
        context: &Context,
        request: Request,
        timings: Option<Timings>,
    ) -> Result<()> {
        let Some(root) = &self.debug_dir else {
            return Ok(());
        };
        let session = request.session_id.as_ref().map_or("session", |id| id.as_str());
        // The id comes from the request, and must not lead out of the folder.
        let folder = root.join(session.replace(|c: char| !c.is_alphanumeric() && c != '-', "_"));
        let (class, watch) = context.in_its_zone().await?.class(request).await?;
        let blueprint = Blueprint::of(&class)?;
        let each_client = |describe: fn(&ClientPool) -> Value| -> Value {
            blueprint.clients.iter().map(describe).collect()
        };
        let each_block = |describe: fn(&BlockPool) -> Value| -> Value {
            blueprint.blocks.iter().map(describe).collect()
        };
        let overview = json!({
            "template": blueprint.template,
            "exercises": class.catalog.len(),
            "timings_ms": timings.unwrap_or_else(|| watch.stop()),
            "clients": each_client(filtered),
            "warnings": blueprint.warnings,
        });
        let files = [
            ("1-overview.json", overview),
            ("2-clients.json", json!({"clients": each_client(top_scores)})),
            ("3-group-pools.json", json!({"blocks": each_block(shared_pool)})),
            ("4-blueprint.json", json!({"blocks": each_block(candidates)})),
        ];
        files::create_private_folder(&folder)
            .map_err(|e| output::unwritable(&folder.display().to_string(), &e))?;
        files.iter().try_for_each(|(name, json)| {
            output::write_file(&folder.join(name), &output::to_json(json)?)
        })
    }
}

fn filtered(client: &ClientPool) -> Value {
    json!({"user_id": client.user_id, "passed": client.scored.len(), "removed": removed_by_rule(client)})
}

fn top_scores(client: &ClientPool) -> Value {
    json!({"user_id": client.user_id, "name": client.name, "top_scored": top(&client.scored)})
}

fn shared_pool(block: &BlockPool) -> Value {
    json!({"id": block.id, "shared": block.shared_candidates.len(), "top_shared": top(&block.shared_candidates)})
}

fn candidates(block: &BlockPool) -> Value {
    let own = block
        .individual_candidates
        .iter()
        .map(|(client, each)| (client.to_string(), json!(each.exercises)));
    json!({"id": block.id, "slots": block.slots, "individual_candidates": Value::from_iter(own)})
}

fn top<T>(ranked: &[T]) -> &[T] {
    &ranked[..ranked.len().min(TOP)]
}
