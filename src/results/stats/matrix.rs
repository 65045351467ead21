//! The little linear algebra that the fits need.

/// The dot product of two vectors.
pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(x, y)| x * y).sum()
}

/// Returns the inverse of a positive definite matrix, and the logarithm of its determinant.
///
/// This is Gauss–Jordan elimination in place. A positive definite matrix needs no pivoting.
pub fn invert(mut matrix: Vec<Vec<f64>>) -> (Vec<Vec<f64>>, f64) {
    let mut log_determinant = 0.0;
    for pivot in 0..matrix.len() {
        // As each column is eliminated, its place is taken by that column of the identity matrix.
        let divisor = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        log_determinant += libm::log(divisor);
        for value in &mut matrix[pivot] {
            *value /= divisor;
        }

        let pivot_row = matrix[pivot].clone();
        for (index, row) in matrix.iter_mut().enumerate() {
            if index == pivot {
                continue;
            }
            let factor = std::mem::replace(&mut row[pivot], 0.0);
            for (value, pivot_value) in row.iter_mut().zip(&pivot_row) {
                *value -= factor * pivot_value;
            }
        }
    }
    (matrix, log_determinant)
}
