mod cases;
mod data;
mod every_patient;

use jiff::civil::date;

use super::*;

fn example() -> Intake {
    serde_json::from_str(include_str!("../../../../../examples/knee-patient.json")).unwrap()
}

fn assess(intake: &Intake) -> Assessment {
    Assessment::new(intake, Norms::HongKong, date(2026, 6, 1)).unwrap()
}

fn ids(prescription: &Prescription) -> Vec<&str> {
    prescription.final_prescription.iter().map(|each| each.exercise_id.as_str()).collect()
}
