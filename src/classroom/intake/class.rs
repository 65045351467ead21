//! A class: the list's uploads, gathered into submissions.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use super::sites::Site;
use super::{Download, Owner, Upload, list};
use crate::error::refuse;
use crate::files::Notify;
use crate::program::discovery::PlayerSearch;
use crate::text::group_by;
use crate::text::{did_you_mean, first_few};

/// All that one student or team handed in. It gets a row in the gradebook.
#[derive(Clone, Default)]
pub struct Submission {
    pub owner: Owner,
    /// The uploads, the earliest first. There is at least one.
    pub uploads: Vec<Upload>,
    /// The name of the main upload, which is the latest one that is code.
    pub name: String,
    pub is_late: bool,
    /// What the instructor should know of it.
    pub notes: Vec<String>,
}

impl Submission {
    fn of(uploads: Vec<Upload>) -> Self {
        let main = uploads.iter().rfind(|upload| upload.kind().is_code()).unwrap_or(&uploads[0]);
        let is_late = uploads.iter().any(|upload| upload.is_late);
        let notes = if is_late { vec!["late".into()] } else { Vec::new() };
        Self { owner: main.owner.clone(), name: main.label(), is_late, notes, uploads }
    }

    /// Whether a course site has given the same files to each member of its team.
    pub fn is_shared_by_group(&self) -> bool {
        self.uploads.iter().flat_map(|upload| &upload.site_name).any(|name| name.group.is_some())
    }

    /// The names that `--only` takes for it, in lower case.
    fn names(&self) -> impl Iterator<Item = String> {
        let Owner { team, student, student_id } = &self.owner;
        let without_number = team.rsplit_once(" (").map_or("", |(team, _)| team);
        let names = [team, without_number, student, student_id];
        names.into_iter().filter(|name| !name.is_empty()).map(str::to_lowercase)
    }
}

/// The submissions of a download, in the order of their teams.
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The uploads that have no team.
    pub left_out: Vec<Upload>,
    /// Whether a list of submissions has changed the set of uploads, their owners or their
    /// lateness.
    pub is_corrected: bool,
    /// If the download was an archive, this keeps its unpacked copy from being deleted.
    download: Download,
}

impl Class {
    /// Groups a download's uploads into submissions, after applying any list of `corrections`.
    pub fn of(
        mut download: Download,
        corrections: Option<&Path>,
        search: PlayerSearch,
        notify: Notify,
    ) -> Result<Self> {
        let reading = |download: &Download| -> HashSet<_> {
            let uploads = download.uploads.iter();
            uploads.map(|one| (one.path.clone(), one.owner.clone(), one.is_late)).collect()
        };
        let usual = reading(&download);
        if let Some(file) = corrections {
            list::apply(file, &mut download, search, notify)?;
        }
        let is_corrected = reading(&download) != usual;
        let (left_out, uploads): (Vec<_>, Vec<_>) =
            download.uploads.iter().cloned().partition(|upload| upload.owner.team.is_empty());
        ensure!(!uploads.is_empty(), "there are no submissions in {}", download.path.display());

        let by_owner = group_by(uploads, |upload| upload.owner.clone());
        let mut submissions: Vec<_> = by_owner.into_iter().map(Submission::of).collect();
        submissions.sort_by_cached_key(|submission| submission.owner.team.to_lowercase());
        let separate = submissions.iter_mut().filter(|one| !one.is_shared_by_group());
        for team in group_by(separate, |submission| submission.owner.team.to_lowercase()) {
            let count = team.len();
            for submission in team.into_iter().filter(|_| count > 1) {
                submission.notes.push(format!("one of {count} submissions from this team"));
            }
        }

        let class = Self { submissions, left_out, is_corrected, download };
        class.report_reading(notify);
        Ok(class)
    }

    /// Says which course site was recognised, and what is not graded.
    fn report_reading(&self, notify: Notify) {
        let site_names = self.download.uploads.iter().flat_map(|upload| &upload.site_name);
        let sites: IndexSet<&str> = site_names.map(|name| name.site.name()).collect();
        if !sites.is_empty() {
            notify(&format!(
                "this is read as a download from {}",
                Vec::from_iter(sites).join(" and ")
            ));
        }
        if !self.left_out.is_empty() {
            let names = first_few(self.left_out.iter().map(Upload::label), 5);
            notify(&format!("files that are no submission are left out:\n{names}"));
        }
    }

    /// The indices of the submissions of the named team or student, or of all submissions if there
    /// is no name. Fails if the name matches none.
    pub fn only(&self, name: Option<&str>) -> Result<Vec<usize>> {
        let mut chosen: Vec<usize> = (0..self.submissions.len()).collect();
        let Some(name) = name else { return Ok(chosen) };
        chosen
            .retain(|&index| self.submissions[index].names().any(|own| own == name.to_lowercase()));
        if chosen.is_empty() {
            let names: Vec<String> = self.submissions.iter().flat_map(Submission::names).collect();
            let guess = did_you_mean(name, names.iter().map(String::as_str));
            refuse!("no team named '{name}', and no such student\n{guess}--list shows them all");
        }
        Ok(chosen)
    }

    /// The students' IDs that look like Canvas's, but come from another site.
    pub fn ids_of_other_sites(&self) -> HashSet<String> {
        let site_names = self.download.uploads.iter().flat_map(|upload| &upload.site_name);
        site_names.filter(|name| name.site != Site::Canvas).map(|name| name.id.clone()).collect()
    }
}
